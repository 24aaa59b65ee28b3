-- Draws the scenes of tests/ports, in the folder that holds them.

local palswap = require("palswap")

local function write(name, bytes)
  local file = assert(io.open(name, "wb"))
  file:write(bytes)
  file:close()
end

local function draw(name, image, tint, useShader)
  local canvas = love.graphics.newCanvas(image:getDimensions())
  love.graphics.push("all")
  love.graphics.setCanvas(canvas)
  love.graphics.clear(0.2, 0.4, 0.6, 1)
  love.graphics.setColor(tint[1] / 255, tint[2] / 255, tint[3] / 255, tint[4] / 255)
  if useShader then useShader() end
  love.graphics.draw(image)
  love.graphics.pop()
  write(name, canvas:newImageData():getString())
end

local function byName(number, scene)
  local look = palswap.load(number .. ".set"):look(scene.look)
  return function() look:use() end
end

local function byIndex(number, scene, shader)
  local file = love.filesystem.newFileData(love.filesystem.read(number .. ".set"), "set.png")
  local palettes = love.graphics.newImage(file)
  return function()
    love.graphics.setShader(shader)
    shader:send("palettes", palettes)
    shader:send("size", { palettes:getDimensions() })
    shader:send("index", scene.index)
  end
end

function love.load()
  love.graphics.setDefaultFilter("nearest")
  local isGammaCorrect = love.graphics.isGammaCorrect()
  local language = love.graphics.getSupported().glsl3 and "glsl3" or "glsl1"
  print(love.graphics.getRendererInfo() .. ", " .. language, isGammaCorrect and "gamma-correct")
  -- On OpenGL ES, LÖVE's pixel shaders are mediump.
  local glsl = love.filesystem.read("palswap.glsl") .. love.filesystem.read("effect.glsl")
  local shader = love.graphics.newShader("#pragma language " .. language .. "\n" .. glsl)

  for place, scene in ipairs(require("scenes")) do
    local number = place - 1
    local isMade, made = pcall(scene.index and byIndex or byName, number, scene, shader)
    if isMade then
      local art = love.graphics.newImage(number .. "_art.png")
      draw(number .. "_swapped.rgba", art, scene.tint, made)
      draw(number .. "_baked.rgba", love.graphics.newImage(number .. "_baked.png"), scene.tint)
    else
      write(number .. ".error", made)
    end
  end
  love.event.quit()
end
