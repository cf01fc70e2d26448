# Untested in the game.
# Each player claims one display. Those that nobody claims are removed.
tag @e[type=minecraft:item_display,tag=keydisplay] add keydisplay.spare
execute as @a at @s anchored eyes positioned ^ ^ ^ run function keydisplay:follow
kill @e[type=minecraft:item_display,tag=keydisplay.spare]
