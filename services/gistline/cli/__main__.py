from gistline.cli.main import main

main()
