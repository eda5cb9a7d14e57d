"""Reading TOML files into validated forms, with errors that name the place."""
