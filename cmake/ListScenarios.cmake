# CTest runs this for each call of ingot_add_scenario_tests, which sets the variables.
execute_process(COMMAND "${command}" test --list --json ${options} -- ${paths}
                WORKING_DIRECTORY "${folder}" RESULT_VARIABLE status OUTPUT_VARIABLE listing
                ERROR_QUIET)
if(NOT status EQUAL 0)
  # One test fails and shows why, so that the suite cannot vanish unnoticed.
  add_test("${prefix}scenarios_not_listed" "${command}" test --list ${options} -- ${paths})
  set_tests_properties("${prefix}scenarios_not_listed" PROPERTIES WORKING_DIRECTORY "${folder}")
  return()
endif()

string(JSON count LENGTH "${listing}" files)
set(index 0)
while(index LESS count)
  string(JSON file GET "${listing}" files ${index})
  string(REGEX REPLACE "^\\./|\\.[^.]*$" "" name "${file}")
  add_test("${prefix}${name}" "${command}" test ${options} -- "${file}")
  set_tests_properties("${prefix}${name}" PROPERTIES WORKING_DIRECTORY "${folder}" ${properties})
  math(EXPR index "${index} + 1")
endwhile()
