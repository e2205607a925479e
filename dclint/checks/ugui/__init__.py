"""The uGUI side of the rules. A module here runs beside its namesake whenever a draw list has graphics."""
