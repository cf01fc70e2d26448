posteffect remove @a[tag=raycaster.player] raycaster:game
tag @a remove raycaster.player
kill @e[tag=raycaster]
