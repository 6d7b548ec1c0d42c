# CPack runs this on the installed tree, before it packs it.
cmake_policy(VERSION 3.22)
if(CPACK_GENERATOR STREQUAL TGZ)
  include(${CMAKE_CURRENT_LIST_DIR}/Bundle.cmake)
elseif(CPACK_GENERATOR STREQUAL DEB)
  # Debian's zsh reads site-functions only below /usr/local.
  set(zsh ${CPACK_TEMPORARY_DIRECTORY}/cli/usr/share/zsh)
  file(RENAME ${zsh}/site-functions ${zsh}/vendor-completions)
endif()
