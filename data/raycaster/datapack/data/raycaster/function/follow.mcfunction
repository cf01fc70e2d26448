# Sneaking leaves the mount, and ends the game.
execute unless predicate raycaster:riding run return run function raycaster:stop
execute anchored eyes positioned ^ ^ ^ run teleport @e[type=minecraft:text_display,tag=raycaster] ~ ~ ~
function raycaster:show_keys {name:"movement",red:"forward",green:"backward"}
function raycaster:show_keys {name:"rotation",red:"left",green:"right"}
function raycaster:show_keys {name:"action",red:"jump",green:"sprint"}
