height = 0
while not 1 <= height <= 8:
    height = int(input("Height: "))
for row in range(1, height + 1):
    print(("#" * row).rjust(height))
