# Builds for 32-bit Linux. The programs are static, so a 64-bit system runs them as they are.
set(CMAKE_C_COMPILER i686-linux-gnu-gcc)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
