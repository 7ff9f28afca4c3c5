"""The model for CSO that ships with semanno. `scripts/cso_model` trains it."""
