include(GNUInstallDirs)
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

set(generated ${PROJECT_BINARY_DIR}/manuals)
file(GLOB generator CONFIGURE_DEPENDS packaging/manuals/*.py)
set(manuals)
foreach(program headroom headroomctl)
  set(man ${generated}/man/man1/${program}.1.gz)
  set(bash ${generated}/bash-completion/completions/${program})
  set(zsh ${generated}/zsh/_${program})
  set(fish ${generated}/fish/vendor_completions.d/${program}.fish)
  list(APPEND manuals ${man} ${bash} ${zsh} ${fish})

  install(TARGETS ${program})
  install(FILES ${man} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${bash} DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  install(FILES ${zsh} DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
  install(FILES ${fish} DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
endforeach()
add_custom_command(OUTPUT ${manuals}
  COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/packaging/manuals/generate.py $<TARGET_FILE:describe_programs> ${generated}
  DEPENDS describe_programs ${generator}
  COMMENT "Writing the manual pages and completions" VERBATIM)
add_custom_target(manuals ALL DEPENDS ${manuals})

file(CREATE_LINK headroomctl.1.gz ${PROJECT_BINARY_DIR}/kubectl-headroom.1.gz SYMBOLIC)
install(FILES ${PROJECT_BINARY_DIR}/kubectl-headroom.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/kubectl-headroom TYPE BIN)

install(FILES packaging/desktop/headroom.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES packaging/desktop/invalid.headroom.Headroom.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
install(FILES resources/icons/headroom.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(DIRECTORY packaging/rbac DESTINATION ${CMAKE_INSTALL_DATADIR}/headroom)
install(FILES packaging/systemd/headroom-recorder.service DESTINATION lib/systemd/user)
install(FILES README.md CHANGELOG.md NOTICE.md LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/headroom)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/headroom)
