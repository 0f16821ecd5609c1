cmake_minimum_required(VERSION 3.20)
project(tournament C)

find_package(Threads REQUIRED)
find_package(houserule 0.1 REQUIRED)
houserule_add_pack(blockade ../rules/blockade.rules)
houserule_add_pack(gate_of_hell gate_of_hell/variant) # one of the installed packs

add_executable(tournament main.c)
target_link_libraries(tournament PRIVATE blockade gate_of_hell Threads::Threads)
