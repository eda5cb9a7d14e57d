from autoplay.cli.app import main

main()
