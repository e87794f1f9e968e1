"""Work on recorded files: manifests, TextGrids, measurement tables and evaluation."""
