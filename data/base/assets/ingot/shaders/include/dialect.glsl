// Lets one text serve every version of the game: from 26.3, `in` and `out` need locations.
#define LOCATION(n)
