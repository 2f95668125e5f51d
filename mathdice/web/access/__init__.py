"""Who a browser is, how it gets in, and what it may do."""
