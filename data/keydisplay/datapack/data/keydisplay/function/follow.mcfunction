# Runs at a player's eyes. Paper is drawn by the item shader. The scale is 0, so that players
# without the resource pack see no missing model.
execute unless entity @n[type=minecraft:item_display,tag=keydisplay.spare,distance=..16] run summon minecraft:item_display ~ ~ ~ {Tags:["keydisplay","keydisplay.spare"],item:{id:"minecraft:paper",count:1,components:{"minecraft:item_model":"keydisplay:markers"}},transformation:{translation:[0f,0f,0f],left_rotation:[0f,0f,0f,1f],scale:[0f,0f,0f],right_rotation:[0f,0f,0f,1f]}}
execute as @n[type=minecraft:item_display,tag=keydisplay.spare,distance=..16] run function keydisplay:claim
