from autoplay.cli.app import app

app(prog_name="autoplay")
