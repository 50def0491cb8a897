from gazeboard.cli import main

main()
