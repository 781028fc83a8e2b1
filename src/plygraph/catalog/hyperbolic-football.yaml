title: The hyperbolic football
description: A football with heptagons in place of its pentagons, which makes it ruffle and never close.
tiling: 7.6.6
rings: 2
