import unittest
from units import half

class Half(unittest.TestCase):
    def test_even(self): self.assertEqual(half(8), 4)
    def test_negative(self): self.assertEqual(half(-9), -5)
