from unlucky7s.command import main

if __name__ == "__main__":
    main()
