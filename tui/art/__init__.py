"""Drawing in half blocks: sprites, scenery, meters and maps."""
