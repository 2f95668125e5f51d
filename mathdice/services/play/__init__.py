"""Games: starting them, moving in them and reading them."""
