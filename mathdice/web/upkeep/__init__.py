"""The owner looking after the installation."""
