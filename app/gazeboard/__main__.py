from gazeboard.commands.main import main

main()
