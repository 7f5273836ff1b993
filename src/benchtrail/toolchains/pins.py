"""The programs that benchtrail installs, by name, version and build."""

from benchtrail.toolchains.conda import Toolchain

LLAMA_CPP = Toolchain("llama.cpp", "9222", ("llama.cpp ==9222 cpu_mkl_h261e0c4_0",))

ALL = (LLAMA_CPP,)
