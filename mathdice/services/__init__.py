"""The use cases. One that writes takes a `Transaction`, and one that only reads does not."""
