from greenroom.cli import main

main(prog_name="greenroom")
