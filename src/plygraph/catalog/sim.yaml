title: Sim
description: >-
  Players take turns to colour the fifteen edges between six points. Whoever completes a triangle of their own
  colour loses.
goal: misere
lines:
  - ab-ac-bc
  - ab-ad-bd
  - ab-ae-be
  - ab-af-bf
  - ac-ad-cd
  - ac-ae-ce
  - ac-af-cf
  - ad-ae-de
  - ad-af-df
  - ae-af-ef
  - bc-bd-cd
  - bc-be-ce
  - bc-bf-cf
  - bd-be-de
  - bd-bf-df
  - be-bf-ef
  - cd-ce-de
  - cd-cf-df
  - ce-cf-ef
  - de-df-ef
