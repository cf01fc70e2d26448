#version 330

#define LOCATION(n) layout(location = n)
