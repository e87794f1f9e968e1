"""What is kept of a person: the database, its journal and archives, and calibration."""
