$schema: https://json-schema.org/draft/2020-12/schema
description: The settings of plygraph's workflow.
type: object
additionalProperties: false
properties:
  variants:
    type: array
    items: {type: string}
    uniqueItems: true
    default: [flat, holed, 4x4, thue-morse, hyperbolic, spherical]
  kinds:  # their names, and the default, come from plygraph's list of the kinds of figure
    type: array
    items: {type: string}
    uniqueItems: true
  formats:
    type: array
    items:
      enum: [png, pdf, svg]
    minItems: 1
    uniqueItems: true
    default: [png, pdf]
  dpi: {type: integer, minimum: 20, maximum: 1200, default: 300}
  width: {type: [string, number], default: 7in}
  titles: {type: boolean, default: true}
  papers: {type: boolean, default: true}
  strategy_states: {type: integer, minimum: 0, default: 1000000}
  heuristic_visits: {type: integer, minimum: 0, default: 30000000}
  large_states: {type: integer, minimum: 0, default: 2000000}
  proof_seconds: {type: number, minimum: 0, default: 10}
  shards: {type: integer, minimum: 1, maximum: 10000, default: 1}
  threads: {type: integer, minimum: 1, default: 8}
