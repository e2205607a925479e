"""Which changes of order a tree allows: what a player could see or touch, and what order means something to."""
