LOCATION(6) in float LineWidth;
