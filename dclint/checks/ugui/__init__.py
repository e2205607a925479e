"""The uGUI side of each rule. uGUI sorts by overlap, so what stands next to what in the hierarchy says little."""
