uniform vec2 ScreenSize;
uniform float GameTime;
// Programs from before 1.19.4 do not set it.
uniform float GlintAlpha = 1.0;
