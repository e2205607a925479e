"""`dclint plan`: what to do first, over a whole project."""
