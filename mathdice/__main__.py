from mathdice.cli import main

main(prog_name="mathdice")
