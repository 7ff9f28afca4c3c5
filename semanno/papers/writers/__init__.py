"""Papers and their topics on the way back to spreadsheets and reference managers."""
