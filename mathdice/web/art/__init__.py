"""The animals and their finds, put together as SVG from the parts in drawings/."""
