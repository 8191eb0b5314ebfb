module runner

go 1.24

require tare/kit v0.0.0

replace tare/kit => ../kit
