"""The paper kit: an order becomes pages of HTML, which WeasyPrint or a browser prints.

What each game prints is data and templates, in `printables/<game>/`.
"""
