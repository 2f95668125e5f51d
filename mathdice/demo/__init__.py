"""Made-up children, and the demo class that they play."""
