name: Tobias Grosser
honorific: Dr.
title: Associate Professor in Compiler Design
employer: University of Cambridge

summary: >-
  Tobias builds multi-level compilers for HPC and AI with MLIR. He and his research group have been
  contributing to the LLVM ecosystem for a decade. His research puts open source first, so that it is
  informed by practice, scales to real workloads, and returns code and ideas to the community.
  In recent years he has begun to explore formal methods with Lean, the interactive theorem prover (ITP).

skills:
  - Compiler design
  - LLVM
  - MLIR
  - Polyhedral loop optimization
  - Hardware design
  - HPC
  - Python

previous_positions:
  - title: Reader
    employer: University of Edinburgh
  - title: Ambizione Fellow
    employer: ETH Zurich
  - title: Google PhD Fellow
    employer: INRIA / Paris IV / ENS Paris

projects:
  - name: Polly
    description: Tobias developed the polyhedral optimization of loops in LLVM's Polly.
  - name: LLHD and CIRCT
    description: He used LLHD and CIRCT in his work on hardware design.
  - name: xDSL
    description: >-
      He co-developed xDSL, a compiler framework in the style of MLIR and native to Python.
      Its targets include quantum computers and AI accelerators that draw little power.
  - name: MLIR for HPC
    description: >-
      His experience takes in the GPU dialect of MLIR, as applied to scientific computing, and
      first-class support for MPI in MLIR.
  - name: Compiling for Cerebras
    description: He has worked on targeting the wafer-scale engine made by Cerebras.
  - name: An open LLVM backend
    description: >-
      His latest effort uses MLIR to open up LLVM's backend at the level of the ISA.
      Python often serves to speed up development in his compiler work.

talks:
  - title: "An Open-Source-First Approach"
    topic: Designing multi-level compilers for AI and HPC
    date: 2026-05-26
    time: "14:00-15:00"
    venue: Room R210, CSIE
    host: Prof. Shih-Wei Li
    description: >-
      The talk argues that performance engineers in AI and HPC now have to write compilers, or know them
      closely. The field still depends on C++ and Fortran compilers, CUDA, MPI and OpenMP, while specialized
      accelerators (Cerebras, NextSilicon, Tenstorrent) and NVIDIA's higher-level programming models leave
      more to master for peak performance. A compiler stack built for one domain pays off more often than
      one would expect.
