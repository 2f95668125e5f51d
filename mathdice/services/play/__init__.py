"""Games: starting them, moving in them and picturing them."""
