"""The sheet that can be photographed: where its boxes are, what they mean, and the code at its foot."""
