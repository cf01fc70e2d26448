# Runs as a display, at its player's eyes.
teleport @s ~ ~ ~
tag @s remove keydisplay.spare
