unit_tests: hidden/test_half.py
