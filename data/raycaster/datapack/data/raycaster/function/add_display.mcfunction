# It stands at the eyes and faces the camera, so its background keeps its place on the screen.
$summon minecraft:text_display ~ ~ ~ {Tags:["raycaster","raycaster.$(name)"],text:" ",billboard:"center",see_through:1b,brightness:{block:15,sky:15},background:-16777088,transformation:{translation:[$(x)f,-0.25f,-1f],left_rotation:[0f,0f,0f,1f],scale:[$(width)f,2f,1f],right_rotation:[0f,0f,0f,1f]}}
