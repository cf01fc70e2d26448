# The colours are 000080, ff0080, 00ff80 and ffff80, all opaque.
$execute unless predicate raycaster:$(red) unless predicate raycaster:$(green) run data modify entity @n[tag=raycaster.$(name)] background set value -16777088
$execute if predicate raycaster:$(red) unless predicate raycaster:$(green) run data modify entity @n[tag=raycaster.$(name)] background set value -65408
$execute unless predicate raycaster:$(red) if predicate raycaster:$(green) run data modify entity @n[tag=raycaster.$(name)] background set value -16711808
$execute if predicate raycaster:$(red) if predicate raycaster:$(green) run data modify entity @n[tag=raycaster.$(name)] background set value -128
