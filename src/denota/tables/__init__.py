"""Tables as a world: reading, column views, linking and operators."""
