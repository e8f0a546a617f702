"""Pictures of what the engine says, drawn as SVG that both a browser and a typesetter can show."""
