# CPack runs this on the staged tree.
set(tarball "${CPACK_TOPLEVEL_DIRECTORY}/${CPACK_PACKAGE_FILE_NAME}.tar.gz")
execute_process(COMMAND "${CPACK_TEMPORARY_DIRECTORY}/libexec/judge/make-portable" "${CPACK_TEMPORARY_DIRECTORY}"
                        "${tarball}" whole COMMAND_ERROR_IS_FATAL ANY)
set(CPACK_EXTERNAL_BUILT_PACKAGES "${tarball}")
