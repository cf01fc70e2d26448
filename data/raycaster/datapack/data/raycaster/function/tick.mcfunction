execute as @a[tag=raycaster.player] at @s run function raycaster:follow
