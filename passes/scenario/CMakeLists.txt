target_sources(ingot_passes PRIVATE
  effect_plan.cpp
  expectation.cpp
  frame_clock.cpp
  key_track.cpp
  player.cpp
  profile.cpp
  read/entities.cpp
  read/events.cpp
  read/keys.cpp
  read/values.cpp
  saved_state.cpp
  scenario.cpp
  screen_size.cpp
  starter.cpp
  state_file.cpp
  timeline.cpp)
