openapi: 3.1.0
info: {title: Kiln, version: "1"}
servers: [{url: "https://{host}/v1", variables: {host: {default: a.example}}}]
security: [{key: []}]
paths:
  /pots/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
    get:
      operationId: getPot
      tags: [pots]
      parameters: [{name: glaze, in: query, explode: false, schema: &list {type: array, items: {type: string, enum: [ash]}}}]
    put:
      summary: Changes a pot
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Pot"}}}}
components:
  securitySchemes: {key: {type: apiKey, in: header, name: Key}}
  schemas:
    Pot:
      allOf:
        - {type: object, required: [name], properties: {name: {type: string, default: a}, glazes: *list}}
        - {properties: {lid: {oneOf: [{$ref: "#/components/schemas/Pot"}, {type: "null"}]}}}
