# Untested in the game. Run it as a player: /function raycaster:start
# One player plays at a time.
function raycaster:stop
tag @s add raycaster.player
summon minecraft:armor_stand ~ ~ ~ {Tags:["raycaster"],Invisible:1b,Invulnerable:1b,Marker:1b,NoGravity:1b}
ride @s mount @n[type=minecraft:armor_stand,tag=raycaster]
function raycaster:add_display {name:"movement",x:-0.35,width:4.0}
function raycaster:add_display {name:"rotation",x:-0.01,width:0.8}
function raycaster:add_display {name:"action",x:0.25,width:4.0}
posteffect add @s raycaster:game
